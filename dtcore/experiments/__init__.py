"""The experiments behind the lessons. Each returns numbers, and draws nothing."""
