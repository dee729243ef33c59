import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int t = in.nextInt(); System.out.println("Hours: " + t / 3600 + "\nMinutes: " + t / 60 % 60 + "\nSeconds: " + t % 60);
    }
}
