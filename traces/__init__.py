"""Writing a trace; reading, querying and viewing one."""
