balance: int = 0
while True:
    print("1) Deposit  2) Withdraw  3) Quit")
    choice: str = input("Choice: ")
    if choice == "3":
        break
    amount: int = int(input("Amount: "))
    if choice == "2" and amount > balance:
        print("You cannot go below 0.")
        continue
    balance += amount if choice == "1" else -amount
    print(f"Moved {amount}, and the balance is {balance}.")
