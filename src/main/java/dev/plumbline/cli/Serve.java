package dev.plumbline.cli;

import dev.plumbline.app.Server;
import dev.plumbline.base.Problem;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine;

/** {@code plumbline serve}. */
@CommandLine.Command(name = "serve", description = "Answer questions over HTTP and Kafka.", sortOptions = false)
final class Serve extends ServeFlags implements Callable<Integer> {
    /** Not an exit status: the server's threads go on. */
    static final int RUNNING = -1;

    @Override
    public Integer call() {
        Server.start(settings());
        String archive = System.getProperty("classes.archive"); // the launcher asks this of a build's first server
        if (archive != null) {
            SpringApplication.getShutdownHandlers().add(() -> saveClasses(archive));
        }
        return RUNNING;
    }

    /** It halts the JVM for some seconds, so it waits until the service has stopped. */
    private static void saveClasses(String archive) {
        System.err.println("Saving the loaded classes, once, so that later starts are quicker.");
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmCds",
                            new Object[] {new String[] {"dynamic_dump", '"' + archive + '"'}},
                            new String[] {String[].class.getName()});
        } catch (JMException | JMRuntimeException e) {
            System.err.println("They could not be saved: " + Problem.rootMessage(e));
        }
    }
}
