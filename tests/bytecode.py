"""A plugin, so that it acts before the tests' imports and their worker processes."""

from whirly.__main__ import keep_bytecode

keep_bytecode()
