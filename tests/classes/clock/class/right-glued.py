t=int(input())
print(f"{t//3600}h{t//60%60}min{t%60}s")
