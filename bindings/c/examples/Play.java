import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.util.Map;

/** The engine plays a game against itself, and prints the moves and the result. It needs JNA. */
public final class Play implements AutoCloseable {
    /** The functions of fourfold.h. */
    public interface Fourfold extends Library {
        int OK = 0;

        Pointer fourfold_new();

        int fourfold_send(Pointer engine, String text);

        int fourfold_receive(Pointer engine, int timeoutMs, PointerByReference line);

        void fourfold_free(Pointer engine);
    }

    private static final Fourfold LIBRARY =
            Native.load("fourfold_c", Fourfold.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));

    private Pointer engine = LIBRARY.fourfold_new();

    Play() {
        if (engine == null) {
            throw new IllegalStateException("fourfold could not start");
        }
    }

    void send(String command) {
        check(LIBRARY.fourfold_send(engine, command));
    }

    /** Sends a command, and returns what follows the prefix in its reply. */
    String ask(String command, String prefix) {
        send(command);
        var received = new PointerByReference();
        while (true) {
            check(LIBRARY.fourfold_receive(engine, -1, received));
            String line = received.getValue().getString(0, "UTF-8");
            if (line.startsWith(prefix)) {
                return line.substring(prefix.length());
            }
            if (line.startsWith("info string error:")) {
                throw new IllegalArgumentException(line);
            }
        }
    }

    @Override
    public void close() {
        LIBRARY.fourfold_free(engine);
        engine = null;
    }

    private static void check(int status) {
        if (status != Fourfold.OK) {
            throw new IllegalStateException("fourfold gave status " + status);
        }
    }

    public static void main(String[] args) {
        try (var game = new Play()) {
            while (game.ask("query gameover", "response ").equals("false")) {
                String move = game.ask("go nodes 5000", "bestmove ");
                System.out.print(move + " ");
                game.send("moves " + move);
            }
            System.out.println(game.ask("query result", "response "));
        }
    }
}
