import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.ggp.base.player.gamer.Gamer;
import org.ggp.base.player.request.factory.RequestFactory;
import org.ggp.base.util.http.HttpReader;
import org.ggp.base.util.http.HttpWriter;

/** Serves a gamer of ggp-base on the loopback address alone, which its own GamePlayer cannot, and prints the port. Argument: CLASS. */
public final class Peer {
    public static void main(String[] arguments) throws Exception {
        Gamer gamer = (Gamer) Class.forName(arguments[0]).getConstructor().newInstance();
        try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            System.err.println("listening on 127.0.0.1:" + listener.getLocalPort());
            while (true) {
                try (Socket connection = listener.accept()) {
                    var message = HttpReader.readAsServer(connection);
                    long received = System.currentTimeMillis();
                    HttpWriter.writeAsServer(connection, new RequestFactory().create(gamer, message).process(received));
                }
            }
        }
    }
}
