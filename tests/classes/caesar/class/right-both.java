import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String t = in.nextLine(); int k = in.nextInt(); String r = "";
        for (char c : t.toCharArray()) r += c == ' ' ? c : (char) ('a' + (c - 'a' + k) % 26);
        System.out.println("Plain:  " + t + "\nCipher: " + r);
    }
}
