"""The window. Each package imports only those before it: kit, shell, battle, features, screens."""
