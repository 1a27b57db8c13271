"""Two ways to run the step against pymunk, which give the same bits."""
