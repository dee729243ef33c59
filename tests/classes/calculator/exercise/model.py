def main():
    x = float(input("Enter the first number: "))
    op = input("Operator: ")
    y = float(input("Enter the second number: "))
    if op == "+": result = x + y
    elif op == "-": result = x - y
    elif op == "*": result = x * y
    elif op == "/":
        try:
            result = x / y
        except ZeroDivisionError:
            print("You can't divide by zero!")
            return
    else:
        print(f"Unknown operator '{op}'")
        return
    print(f"{x} {op} {y} = {result}")
main()
