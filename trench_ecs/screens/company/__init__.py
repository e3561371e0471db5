"""Panels about a company of veterans. Runs and campaigns share them."""
