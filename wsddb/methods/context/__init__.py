"""wsddb's own method, on an encoder's vectors."""
