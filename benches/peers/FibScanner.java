// fib as a competitor would write it, with the Scanner that is slow to start.
import java.util.Scanner;

public class FibScanner {
    public static void main(String[] words) {
        long n = new Scanner(System.in).nextLong();
        long term = 1, next = 2;
        while (next <= n) {
            next += term;
            term = next - term;
        }
        while (n != term) {
            if (term < n) n -= term;
            term = next - term;
            next -= term;
        }
        System.out.println(n);
    }
}
