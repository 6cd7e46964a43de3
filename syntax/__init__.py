"""Reading what people type into the typed values that rules/ and world/ take."""
