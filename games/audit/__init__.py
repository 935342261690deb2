"""Checks that hands, results and the ledger agree. Each yields a sentence for every disagreement that it finds."""
