// seq-nim as a competitor would write it.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class SeqNim {
    public static void main(String[] words) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (int cases = Integer.parseInt(in.readLine()); cases > 0; cases--) {
            int n = Integer.parseInt(in.readLine()), ones = 0;
            String[] piles = in.readLine().split(" ");
            while (ones < n && piles[ones].equals("1")) ones++;
            out.append((ones % 2 == 1) == (ones == n) ? "First\n" : "Second\n");
        }
        System.out.print(out);
    }
}
