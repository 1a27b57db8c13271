"""The course as pictures, made from its floors and primitives and shaded point by point."""
