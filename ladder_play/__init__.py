"""Playing unattended, where nothing may stop a game and the disk is rationed."""
