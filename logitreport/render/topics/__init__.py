"""What one design or option adds to page one and to several sections."""
