"""How does a tree predict a number?"""
