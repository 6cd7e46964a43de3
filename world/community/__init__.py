"""Requests, boards, mail, and finding or avoiding people."""
