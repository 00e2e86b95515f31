"""Animation, light and weather, and keystone correction."""
