"""What every page shares: navigation, the lesson's frame, settings and links, the data picker, caching."""
