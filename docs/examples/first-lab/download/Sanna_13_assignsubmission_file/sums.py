x: float = float(input("x1 = "))
y: float = float(input("x2 = "))
print("Sum =", x + y)
