"""What would fix CART?"""
