#!/usr/bin/env python3
"""Print the first non-blank line of standard input."""
import sys

print(next((line.strip() for line in sys.stdin if line.strip()), ""))
