"""Exact odds and simulated fights. Nothing here is public: use `Campaign.execute`."""
