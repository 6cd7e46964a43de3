"""What people type. Each command parses a line, calls world/ and words the result."""
