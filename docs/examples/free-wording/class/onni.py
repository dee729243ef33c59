print("leap" if int(input()) % 4 == 0 else "not leap")
