a = float(input("first: "))
op = input("operation (+ - * /): ")
b = float(input("second: "))
if op == "/" and b == 0:
    print("ERROR: division by 0")
elif op in "+-*/":
    print("=", eval(f"{a}{op}{b}"))
else:
    print(f"What is {op}? Use one of 4 operations.")
