n: int = int(input())
print("Total:", n * (n + 1) // 2)
