"""How does a tree carve up space?"""
