"""Every page and every control, from the input to the painted page: python -m benchmarks.pages"""
