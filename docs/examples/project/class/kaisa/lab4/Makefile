twice: twice.c
	cc -o twice twice.c
