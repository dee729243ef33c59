print("Enter 2 numbers.")
a: float = float(input())
b: float = float(input())
print("Total:", a + abs(b))
