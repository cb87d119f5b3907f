package dev.plumbline.base;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Finds out before start-up whether a port can be had, so that the message can name the flag to change. */
public final class Ports {
    private Ports() {}

    /** Returns the port, or any free one for 0. */
    public static int require(String address, int port, String purpose, String flag) {
        if (port < 0 || port > 65535) {
            throw Problem.setup(flag + " must be from 0 to 65535, but is " + port + ".");
        }
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(address, port));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw Problem.setup(
                    "Port %d on %s cannot be used for %s: %s. Stop what is using it, or choose another with %s."
                            .formatted(port, address, purpose, e.getMessage(), flag));
        }
    }
}
