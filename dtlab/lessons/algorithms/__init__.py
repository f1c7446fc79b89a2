"""Why do three algorithms grow three trees?"""
