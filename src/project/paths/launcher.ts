/** From the home folder. The hooks that `init --user` installs start here. */
export const USER_LAUNCHER_FILE = ".guardlint/launcher-user";
