"""A changed setting, in the lab and in the usual app: python -m benchmarks.usual"""
