"""Lists of names, from text or a workbook."""
