"""What is drawn over the field: fog, reach, ranges, zones, drawings and the pointer's tools."""
