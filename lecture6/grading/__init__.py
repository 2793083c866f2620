"""What staff do with what students hand in: collect it, score it, and count its mistakes."""
