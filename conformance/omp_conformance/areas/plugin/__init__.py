"""What a dsh memory plugin promises, judged from outside in the real dsh."""
