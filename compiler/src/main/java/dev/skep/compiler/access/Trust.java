package dev.skep.compiler.access;

/** How far a process trusts the users of its sessions, which follows from who can reach it. */
public enum Trust {
    /** Only this machine's users can, and none is asked who they are. They may do anything. */
    FULL,
    /** Anyone on the network can, under any name. They may do anything but run code. */
    NO_CODE,
    /** Users prove who they are, and may do what they own or were granted. */
    GRANTED
}
