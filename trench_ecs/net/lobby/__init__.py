"""All of a server's rooms: finding and opening one, and their sleep, expiry and quotas."""
