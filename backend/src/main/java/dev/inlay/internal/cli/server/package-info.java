/**
 * The resident compiler. Its client is the {@code inlay} launcher, a shell script, which cannot open a socket; so they
 * talk through a folder that only its owner can enter. For each {@link dev.inlay.internal.cli.server.Slot} N it has:
 *
 * <pre>
 * N.request   a file that the client creates, which claims the slot: fields that each end in a zero byte
 * N.call      a FIFO: the client writes a line when its request or input is ready, and closes it when it is done or dies
 * N.reply     a FIFO: the server writes "input", "direct" or an exit status; it reads as ended if the server has died
 * N.in, N.out, N.err   the command's streams
 * </pre>
 *
 * <p>A command has no effect until it is complete, but for replacing whole files. So whenever the server cannot finish
 * one exactly as a direct run would, the client runs it directly from the start.
 */
@NullMarked
package dev.inlay.internal.cli.server;

import org.jspecify.annotations.NullMarked;
