"""Forests and boosting: can many trees do what one cannot?"""
