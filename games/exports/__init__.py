"""The club's book as files: tables for a spreadsheet, and the whole club as JSON."""
