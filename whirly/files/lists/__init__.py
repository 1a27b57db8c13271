"""The steps by which `files.names` turns text or a workbook into entries."""
