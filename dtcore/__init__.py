"""Decision trees and tables on NumPy and pandas."""
