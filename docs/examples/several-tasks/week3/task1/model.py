side: int = int(input("Side: "))
print("The area is", side * side)
