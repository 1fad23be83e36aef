"""Numbers, quantities, dates, codes and symbols, read as values that compare as values."""
