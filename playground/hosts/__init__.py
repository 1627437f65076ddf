"""What carries messages between the browser and the engine. A feature never mentions a host."""
