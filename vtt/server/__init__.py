"""The process: Daphne and Twisted, the proxy, the data folder, backups and logging."""
