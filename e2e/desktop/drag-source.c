/* Stands in for a file manager: a small window out of which the file argv[1] can be dragged.
 * It exits once the file has been dropped. */

#include <gtk/gtk.h>

static gboolean was_refused;

static void give(GtkWidget *window, GdkDragContext *drag, GtkSelectionData *data, guint info,
                 guint time, gpointer path) {
    gchar *uris[] = {g_filename_to_uri(path, NULL, NULL), NULL};
    gtk_selection_data_set_uris(data, uris);
}

static gboolean refused(void) { return was_refused = TRUE; }

static void ended(void) {
    if (!was_refused) gtk_main_quit();
    was_refused = FALSE;
}

int main(int argc, char **argv) {
    gtk_init(&argc, &argv);
    GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    gtk_window_set_title(GTK_WINDOW(window), "drag-source");
    gtk_window_set_default_size(GTK_WINDOW(window), 80, 80);
    gtk_window_move(GTK_WINDOW(window), 1400, 380);
    gtk_drag_source_set(window, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_source_add_uri_targets(window);
    g_signal_connect(window, "drag-data-get", G_CALLBACK(give), argv[1]);
    g_signal_connect(window, "drag-failed", G_CALLBACK(refused), NULL);
    g_signal_connect(window, "drag-end", G_CALLBACK(ended), NULL);
    gtk_widget_show_all(window);
    gtk_main();
    return 0;
}
