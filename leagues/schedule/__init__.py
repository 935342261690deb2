"""Who sits with whom in each round: pure functions, without Django."""
