"""What pages and the API read. Each function makes a fixed number of queries."""
